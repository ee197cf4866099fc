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
    readonly property var camera: cameraSelector ? cameraSelector.camera : null
    readonly property matrix4x4 viewMatrix: camera ? camera.viewMatrix : Qt.matrix4x4()
    readonly property matrix4x4 projectionMatrix: camera ? camera.projectionMatrix : Qt.matrix4x4()
    property bool hasSoftPasses
    property bool hasSolidPasses
    property bool hasBestPasses
    readonly property real softStep: overlay.playing ? 2 : 1  // a still picture can afford full size

    property list<Parameter> ownUniforms: [
        Parameter { name: "clock"; value: branch.overlay.clock },
        Parameter { name: "clockSpeed"; value: branch.overlay.speed },
        Parameter { name: "hostDepthTexture"; value: branch.depthTexture },
        Parameter { name: "hostPictureTexture"; value: picture.texture },
        Parameter { name: "sceneDepthTexture"; value: branch.hasSolidPasses ? solidDepth.texture : branch.depthTexture },
        Parameter { name: "pictureTexture"; value: branch.hasSolidPasses ? solid.texture : picture.texture },
        Parameter { name: "bestTexture"; value: best.texture },
        Parameter { name: "surveyTexture"; value: survey.texture },
        Parameter { name: "hereTexture"; value: here.texture },
        Parameter { name: "coarseAirTexture"; value: coarseAir.texture },
        Parameter { name: "hazeDepthTexture"; value: hazeDepth.texture },
        Parameter { name: "cloudDepthTexture"; value: cloudDepth.texture },
        Parameter { name: "airTexture"; value: air.texture },
        Parameter { name: "stillTexture"; value: still.texture },
        Parameter { name: "mirrorTexture"; value: mirror.texture },
        Parameter { name: "softStep"; value: branch.softStep },
        Parameter { name: "softTexture"; value: soft.texture },
        Parameter { name: "movingTexture"; value: moving.texture }
    ]

    function setUniforms(uniforms) { shared.parameters = Array.from(ownUniforms).concat(uniforms) }

    SubtreeEnabler {
        enabled: branch.overlay.redrawing
        RenderTargetSelector {
            target: RenderTarget { attachments: ScreenTexture { id: picture; owner: branch; format: Texture.RGBA8_UNorm } }
            LayerFilter {
                layers: [branch.overlay.effectsLayer]
                filterMode: LayerFilter.DiscardAnyMatchingLayers
            }
        }
    }

    CameraSelector {
        camera: branch.camera
        TechniqueFilter {
            id: shared
            SubtreeEnabler {
                enabled: branch.overlay.redrawing && branch.hasSolidPasses
                RenderTargetSelector {
                    objectName: "solid"
                    target: RenderTarget {
                        attachments: [
                            ScreenTexture { id: solid; owner: branch; format: Texture.RGBA8_UNorm },
                            ScreenTexture { id: solidDepth; owner: branch; format: Texture.R32F; smooth: false; attachmentPoint: RenderTargetOutput.Color1 },
                            ScreenTexture { owner: branch; format: Texture.D32F; attachmentPoint: RenderTargetOutput.Depth }
                        ]
                    }
                    Clear { buffers: ClearBuffers.DepthBuffer }
                }
            }
            SubtreeEnabler {
                enabled: branch.overlay.redrawing
                RenderTargetSelector {
                    objectName: "survey"
                    target: RenderTarget { attachments: ScreenTexture { id: survey; owner: branch; format: Texture.RGBA32F } }
                    Clear {}
                }
                RenderTargetSelector {
                    objectName: "here"
                    target: RenderTarget { attachments: ScreenTexture { id: here; owner: branch; format: Texture.RGBA16F; scale: 1e-6 } }
                    Clear {}
                }
            }
            SubtreeEnabler {
                enabled: branch.overlay.redrawing && branch.hasBestPasses
                RenderTargetSelector {
                    objectName: "best"
                    target: RenderTarget { attachments: ScreenTexture { id: best; owner: branch; format: Texture.R32F } }
                    Clear {}
                }
            }
            SubtreeEnabler {
                enabled: branch.overlay.redrawing || branch.overlay.drifts
                Strip {
                    owner: branch
                    shrink: 2
                    RenderTargetSelector {
                        objectName: "coarseAir"
                        target: RenderTarget {
                            attachments: [
                                ScreenTexture { id: coarseAir; owner: branch; format: Texture.RGBA16F; scale: 0.5 },
                                ScreenTexture { id: hazeDepth; owner: branch; format: Texture.RGBA32F; scale: 0.5; attachmentPoint: RenderTargetOutput.Color1 },
                                ScreenTexture { id: cloudDepth; owner: branch; format: Texture.RGBA32F; scale: 0.5; attachmentPoint: RenderTargetOutput.Color2 }
                            ]
                        }
                        Clear {}
                    }
                }
                Strip {
                    owner: branch
                    RenderTargetSelector {
                        target: RenderTarget { attachments: ScreenTexture { id: air; owner: branch; format: Texture.RGBA16F } }
                        Clear {}
                        FrameGraphNode { objectName: "marks"; NoDraw {} }
                        FrameGraphNode { objectName: "air"; NoDraw {} }
                    }
                    RenderTargetSelector {
                        objectName: "still"
                        target: RenderTarget { attachments: ScreenTexture { id: still; owner: branch; format: Texture.RGBA8_UNorm } }
                        NoDraw {}
                    }
                }
                Strip {
                    owner: branch
                    shrink: 2
                    RenderTargetSelector {
                        objectName: "mirror"
                        target: RenderTarget { attachments: ScreenTexture { id: mirror; owner: branch; format: Texture.RGBA8_UNorm; scale: 0.5; smooth: true } }
                        Clear {}
                    }
                }
            }
            SubtreeEnabler {
                enabled: branch.hasSoftPasses
                RenderTargetSelector {
                    objectName: "soft"
                    target: RenderTarget { attachments: ScreenTexture { id: soft; owner: branch; format: Texture.RGBA16F; scale: 1 / branch.softStep; smooth: true } }
                    Clear {}
                }
            }
            RenderTargetSelector {
                objectName: "moving"
                target: RenderTarget { attachments: ScreenTexture { id: moving; owner: branch; format: Texture.RGBA16F } }
                Clear {}
            }
            // Qt3D sizes a capture by the last target that it used, and overruns after a float one.
            RenderTargetSelector {
                target: RenderTarget { attachments: ScreenTexture { owner: branch; format: Texture.RGBA8_UNorm; scale: 1e-6 } }
                Clear {}
            }
            FrameGraphNode { objectName: "screen"; NoDraw {} }
        }
    }
}
