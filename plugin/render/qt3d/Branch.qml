import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Hangs under the leaf where QGIS finishes its picture.
FrameGraphNode {
    id: branch

    property QtObject overlay
    property QtObject cameraSelector
    property QtObject depthParameter
    property bool stretched  // on a high-density screen, QGIS enlarges its picture
    // QGIS's own nodes go first when a view closes.
    readonly property var depthTexture: depthParameter ? depthParameter.value : null
    readonly property int width: depthTexture ? depthTexture.width : 1
    readonly property int height: depthTexture ? depthTexture.height : 1

    function setUniforms(uniforms) {
        shared.parameters = [clock, depth, picture, survey, coarseAir, air, still, mirror, moving].concat(uniforms)
    }

    Parameter { id: clock; name: "clock"; value: branch.overlay.clock }
    Parameter { id: depth; name: "sceneDepthTexture"; value: branch.depthTexture }
    Parameter { id: picture; name: "pictureTexture"; value: pictureTarget.texture }
    Parameter { id: survey; name: "surveyTexture"; value: surveyTarget.texture }
    Parameter { id: coarseAir; name: "coarseAirTexture"; value: coarseAirTarget.texture }
    Parameter { id: air; name: "airTexture"; value: airTarget.texture }
    Parameter { id: still; name: "stillTexture"; value: stillTarget.texture }
    Parameter { id: mirror; name: "mirrorTexture"; value: mirrorTarget.texture }
    Parameter { id: moving; name: "movingTexture"; value: movingTarget.texture }

    SubtreeEnabler {
        enabled: branch.overlay.redrawing
        RenderTargetSelector {
            target: ScreenTarget { id: pictureTarget; owner: branch; format: Texture.RGBA8_UNorm }
            LayerFilter {
                layers: [branch.overlay.effectsLayer]
                filterMode: LayerFilter.DiscardAnyMatchingLayers
            }
        }
    }

    CameraSelector {
        camera: branch.cameraSelector ? branch.cameraSelector.camera : null
        TechniqueFilter {
            id: shared
            SubtreeEnabler {
                enabled: branch.overlay.redrawing
                RenderTargetSelector {
                    objectName: "survey"
                    target: ScreenTarget { id: surveyTarget; owner: branch; format: Texture.RGBA32F }
                    Clear {}
                }
                RenderTargetSelector {
                    objectName: "coarseAir"
                    target: ScreenTarget { id: coarseAirTarget; owner: branch; format: Texture.RGBA16F; scale: 0.5 }
                    Clear {}
                }
                RenderTargetSelector {
                    target: ScreenTarget { id: airTarget; owner: branch; format: Texture.RGBA16F }
                    Clear {}
                    FrameGraphNode { objectName: "marks"; NoDraw {} }
                    FrameGraphNode { objectName: "air" }
                }
                RenderTargetSelector {
                    objectName: "still"
                    target: ScreenTarget { id: stillTarget; owner: branch; format: Texture.RGBA8_UNorm }
                }
                RenderTargetSelector {
                    objectName: "mirror"
                    target: ScreenTarget { id: mirrorTarget; owner: branch; format: Texture.RGBA8_UNorm; scale: 0.5; smooth: true }
                    Clear {}
                }
            }
            RenderTargetSelector {
                objectName: "moving"
                target: ScreenTarget { id: movingTarget; owner: branch; format: Texture.RGBA16F }
                Clear {}
            }
            // Qt3D sizes a capture by the last target that it used, and overruns after a float one.
            RenderTargetSelector {
                target: ScreenTarget { owner: branch; format: Texture.RGBA8_UNorm; scale: 1e-6 }
                Clear {}
            }
            FrameGraphNode { objectName: "screen" }
        }
    }
}
