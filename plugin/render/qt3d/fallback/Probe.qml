import Qt3D.Core 2.15
import Qt3D.Logic 2.15
import Qt3D.Render 2.15

// This loads only if Qt3D's own QML module is there. No node is ever made from it.
Entity {}
