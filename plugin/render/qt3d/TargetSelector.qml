import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Sends what is drawn below it into a set of textures.
RenderTargetSelector {
    function setOutputs(outputs) { renderTarget.attachments = outputs }

    target: RenderTarget { id: renderTarget }
}
