import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Five lights that shine from all around. They share one entity, as Qt3D uses eight at most.
Entity {
    id: ring

    property var directions
    property real intensity

    components: [
        DirectionalLight { worldDirection: ring.directions[0]; intensity: ring.intensity },
        DirectionalLight { worldDirection: ring.directions[1]; intensity: ring.intensity },
        DirectionalLight { worldDirection: ring.directions[2]; intensity: ring.intensity },
        DirectionalLight { worldDirection: ring.directions[3]; intensity: ring.intensity },
        DirectionalLight { worldDirection: ring.directions[4]; intensity: ring.intensity }
    ]
}
