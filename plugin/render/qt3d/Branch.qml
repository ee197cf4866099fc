import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// The plugin's part of the frame graph, under the leaf where QGIS finishes its picture.
// frame_graph.py adds the steps to it.
FrameGraphNode {
    id: branch

    property QtObject overlay
    property QtObject cameraSelector
    property QtObject depthParameter
    property bool stretched  // QGIS 3.40 enlarges its picture on a high-density screen.
    // QGIS's own nodes may be null here, because they are deleted first when a view closes.
    readonly property int width: hostDepthTexture ? hostDepthTexture.width : 1
    readonly property int height: hostDepthTexture ? hostDepthTexture.height : 1
    readonly property var camera: cameraSelector ? cameraSelector.camera : null
    readonly property matrix4x4 viewMatrix: camera ? camera.viewMatrix : Qt.matrix4x4()
    readonly property matrix4x4 projectionMatrix: camera ? camera.projectionMatrix : Qt.matrix4x4()
    onViewMatrixChanged: { overlay.framesSinceMove = 0; overlay.redrawHost() }
    onProjectionMatrixChanged: overlay.redrawHost()
    onWidthChanged: overlay.redrawHost()
    onHeightChanged: overlay.redrawHost()
    onHostFinishesChanged: overlay.redrawHost()

    // QGIS puts its near plane very close whenever a tile's box reaches behind the camera, and
    // far depths are then coarser than a pixel. The plane moves out to leastNear, if that is set.
    property real leastNear
    property real hostNear
    property bool setsNear
    onLeastNearChanged: fitNear()
    Component.onCompleted: hostNear = camera ? camera.nearPlane : 0
    property Connections lens: Connections {
        target: branch.camera
        function onNearPlaneChanged(plane) {
            if (!branch.setsNear) {
                branch.hostNear = plane
                branch.fitNear()
            }
        }
    }

    function fitNear() {
        setsNear = true
        if (camera && (leastNear > hostNear || camera.nearPlane > hostNear))
            camera.nearPlane = Math.max(hostNear, leastNear)
        setsNear = false
    }

    // With no shadows, eye-dome lighting or ambient occlusion, QGIS's post-processing is only a
    // slow copy. It is then skipped, and the effects read the picture from before it.
    property QtObject colorParameter
    property var postSwitches: []
    readonly property bool hostFinishes:
        !colorParameter || postSwitches.some(each => !each || Number(each.value) !== 0)

    // On ARM, Mesa's software renderer writes 16 bits a channel three times as fast as 8 bits.
    readonly property bool widensHostColor: overlay.isLiveInSoftware && !hostBlits
    property bool hostBlits  // A blit that resolves MSAA needs both formats to stay the same.
    property int hostFormat  // It is 0 while QGIS's picture has its own format.

    onWidensHostColorChanged: {
        if (widensHostColor && colorParameter) {
            hostFormat = colorParameter.value.format
            colorParameter.value.format = Texture.RGB16_UNorm
        }
    }

    function restoreHostColor() {
        if (hostFormat && colorParameter && colorParameter.value)
            colorParameter.value.format = hostFormat
        hostFormat = 0
    }

    // This is the index of the view's mode in MODES, in graph.py.
    readonly property int mode: (overlay.moving ? 3 : 0) + overlay.quality

    // These are the values of FRAME_UNIFORMS and QGIS's textures, by their names in graph.py.
    readonly property vector2d clock: overlay.clock
    readonly property real clockSpeed: overlay.speed
    readonly property real refinement: overlay.refinement
    property real hasObjects: 1
    readonly property vector3d quality: Qt.vector3d(
        +(overlay.quality === 0), +(overlay.quality === 1), +(overlay.quality === 2))
    readonly property var hostDepthTexture: depthParameter ? depthParameter.value : null
    readonly property var hostColorTexture:
        hostFinishes ? finishedPicture : colorParameter.value

    property bool hasSteps

    function setUniforms(uniforms) { steps.parameters = uniforms }

    ScreenTexture {
        id: finishedPicture
        owner: branch
        format: Texture.RGBA8_UNorm
        // While it is unused, it shrinks to one texel.
        step: branch.hostFinishes ? 1 : Math.max(branch.width, branch.height)
    }

    // This runs QGIS's post-processing into a texture instead of onto the screen.
    SubtreeEnabler {
        enabled: branch.overlay.hostRedrawing && branch.hostFinishes
        RenderTargetSelector {
            target: RenderTarget { attachments: RenderTargetOutput { texture: finishedPicture } }
            LayerFilter {
                layers: [branch.overlay.effectsLayer]
                filterMode: LayerFilter.DiscardAnyMatchingLayers
            }
        }
    }

    SubtreeEnabler {
        enabled: branch.hasSteps && !branch.overlay.asleep
        CameraSelector {
            camera: branch.camera
            TechniqueFilter { id: steps; objectName: "steps" }
        }
    }
}
