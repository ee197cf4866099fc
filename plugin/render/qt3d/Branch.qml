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
    onViewMatrixChanged: { overlay.framesSinceMove = 0; overlay.redrawHost() }
    onProjectionMatrixChanged: overlay.redrawHost()
    onWidthChanged: overlay.redrawHost()
    onHeightChanged: overlay.redrawHost()
    onHostFinishesChanged: overlay.redrawHost()

    // With no shadows, eye-dome lighting or ambient occlusion, QGIS's last pass is a slow copy.
    property QtObject colorParameter
    property var finishSwitches: []
    readonly property bool hostFinishes: finishSwitches.some(each => !each || Number(each.value) !== 0)
    readonly property var hostPicture: hostFinishes || !colorParameter ? picture.texture : colorParameter.value

    property string usedTargets
    readonly property string targetsAndSize: usedTargets + width + " " + height
    onTargetsAndSizeChanged: overlay.fullFramesWanted = 2
    function uses(target) { return usedTargets.split(" ").includes(target) }
    // An unused target is only ever cleared, which need not be repeated as the camera moves.
    function refreshes(target) { return uses(target) || !overlay.moving }
    readonly property bool refreshesStrip: overlay.redrawing || overlay.drifts
    readonly property bool keepsStill: refreshes("mirror")
    readonly property bool hasSolidPasses: uses("solid")
    readonly property real coarseStep: uses("coarseAir") && overlay.moving && overlay.quality === 0 ? 4 : 2
    readonly property real softStep: overlay.quality < 2 ? 2 : 1

    property list<Parameter> ownUniforms: [
        Parameter { name: "clock"; value: branch.overlay.clock },
        Parameter { name: "quality"; value: Qt.vector3d(+(branch.overlay.quality === 0), +(branch.overlay.quality === 1), +(branch.overlay.quality === 2)) },
        Parameter { name: "clockSpeed"; value: branch.overlay.speed },
        Parameter { name: "hostDepthTexture"; value: branch.depthTexture },
        Parameter { name: "hostPictureTexture"; value: branch.hostPicture },
        Parameter { name: "sceneDepthTexture"; value: branch.hasSolidPasses ? solidDepth.texture : branch.depthTexture },
        Parameter { name: "pictureTexture"; value: branch.hasSolidPasses ? solid.texture : branch.hostPicture },
        Parameter { name: "bestTexture"; value: best.texture },
        Parameter { name: "surveyTexture"; value: survey.texture },
        Parameter { name: "hereTexture"; value: here.texture },
        Parameter { name: "coarseAirTexture"; value: coarseAir.texture },
        Parameter { name: "hazeDepthTexture"; value: hazeDepth.texture },
        Parameter { name: "cloudDepthTexture"; value: cloudDepth.texture },
        Parameter { name: "airTexture"; value: air.texture },
        Parameter { name: "stillTexture"; value: still.texture },
        Parameter { name: "mirrorTexture"; value: mirror.texture },
        Parameter { name: "coarseStep"; value: branch.coarseStep },
        Parameter { name: "wavesTexture"; value: waves.texture },
        Parameter { name: "softStep"; value: branch.softStep },
        Parameter { name: "softTexture"; value: soft.texture },
        Parameter { name: "movingTexture"; value: moving.texture }
    ]

    function setUniforms(uniforms) { shared.parameters = Array.from(ownUniforms).concat(uniforms) }

    SubtreeEnabler {
        enabled: branch.overlay.hostRedrawing && branch.hostFinishes
        RenderTargetSelector {
            target: RenderTarget { attachments: ScreenTexture { id: picture; owner: branch; format: Texture.RGBA8_UNorm } }
            LayerFilter {
                layers: [branch.overlay.effectsLayer]
                filterMode: LayerFilter.DiscardAnyMatchingLayers
            }
        }
    }

    SubtreeEnabler {
        enabled: !branch.overlay.asleep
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
                    enabled: branch.overlay.redrawing && branch.refreshes("survey")
                    RenderTargetSelector {
                        objectName: "survey"
                        target: RenderTarget {
                            attachments: [
                                ScreenTexture { id: survey; owner: branch; format: Texture.RGBA32F },
                                ScreenTexture { id: surveyed; owner: branch; format: Texture.D16; attachmentPoint: RenderTargetOutput.Depth }
                            ]
                        }
                        Clear { buffers: ClearBuffers.ColorDepthBuffer; clearDepthValue: 0 }
                    }
                }
                SubtreeEnabler {
                    enabled: branch.overlay.redrawing
                    RenderTargetSelector {
                        objectName: "here"
                        target: RenderTarget { attachments: ScreenTexture { id: here; owner: branch; format: Texture.RGBA16F; scale: 1e-6 } }
                        Clear {}
                    }
                }
                SubtreeEnabler {
                    enabled: branch.overlay.redrawing && branch.uses("best")
                    RenderTargetSelector {
                        objectName: "best"
                        target: RenderTarget { attachments: ScreenTexture { id: best; owner: branch; format: Texture.R32F } }
                        Clear {}
                    }
                }
                SubtreeEnabler {
                    enabled: branch.refreshesStrip && branch.refreshes("coarseAir")
                    Strip {
                        owner: branch
                        shrink: 2
                        RenderTargetSelector {
                            objectName: "coarseAir"
                            target: RenderTarget {
                                attachments: [
                                    ScreenTexture { id: coarseAir; owner: branch; format: Texture.RGBA16F; scale: 1 / branch.coarseStep; smooth: true },
                                    ScreenTexture { id: hazeDepth; owner: branch; format: Texture.RGBA32F; scale: 1 / branch.coarseStep; attachmentPoint: RenderTargetOutput.Color1 },
                                    ScreenTexture { id: cloudDepth; owner: branch; format: Texture.RGBA32F; scale: 1 / branch.coarseStep; attachmentPoint: RenderTargetOutput.Color2 }
                                ]
                            }
                            Clear {}
                        }
                    }
                }
                SubtreeEnabler {
                    enabled: branch.refreshesStrip && (branch.refreshes("marks") || branch.uses("air"))
                    Strip {
                        owner: branch
                        RenderTargetSelector {
                            target: RenderTarget { attachments: ScreenTexture { id: air; owner: branch; format: Texture.RGBA16F } }
                            Clear {}
                            FrameGraphNode { objectName: "marks"; NoDraw {} }
                            FrameGraphNode { objectName: "air"; NoDraw {} }
                        }
                    }
                }
                SubtreeEnabler {
                    enabled: branch.refreshesStrip && branch.keepsStill
                    Strip {
                        owner: branch
                        RenderTargetSelector {
                            objectName: "still"
                            target: RenderTarget { attachments: ScreenTexture { id: still; owner: branch; format: Texture.RGBA8_UNorm } }
                            NoDraw {}
                        }
                    }
                }
                SubtreeEnabler {
                    enabled: branch.refreshesStrip && branch.uses("mirror")
                    Strip {
                        owner: branch
                        shrink: 2
                        RenderTargetSelector {
                            objectName: "mirror"
                            target: RenderTarget { attachments: ScreenTexture { id: mirror; owner: branch; format: Texture.RGBA8_UNorm; scale: 1 / branch.coarseStep; smooth: true } }
                            Clear {}
                        }
                    }
                }
                SubtreeEnabler {
                    enabled: branch.uses("waves") && branch.overlay.quality === 0
                    RenderTargetSelector {
                        objectName: "waves"
                        target: RenderTarget { attachments: ScreenTexture { id: waves; owner: branch; format: Texture.RGBA8_UNorm; scale: 0.5; smooth: true } }
                        Clear {}
                    }
                }
                SubtreeEnabler {
                    enabled: branch.uses("soft")
                    RenderTargetSelector {
                        objectName: "soft"
                        target: RenderTarget { attachments: ScreenTexture { id: soft; owner: branch; format: Texture.RGBA16F; scale: 1 / branch.softStep; smooth: true } }
                        Clear {}
                    }
                }
                RenderTargetSelector {
                    id: movingTarget
                    target: RenderTarget { attachments: ScreenTexture { id: moving; owner: branch; format: Texture.RGBA16F } }
                    Clear {}
                }
                // The depth test turns away all pixels but the survey's, before they are shaded or blended.
                RenderTargetSelector {
                    objectName: "surface"
                    target: RenderTarget {
                        attachments: [
                            RenderTargetOutput { texture: moving.texture; attachmentPoint: RenderTargetOutput.Color0 },
                            RenderTargetOutput { texture: surveyed.texture; attachmentPoint: RenderTargetOutput.Depth }
                        ]
                    }
                    NoDraw {}
                }
                RenderTargetSelector { objectName: "moving"; target: movingTarget.target; NoDraw {} }
                // Qt3D sizes a capture by the last target that it used, and overruns after a float one.
                RenderTargetSelector {
                    target: RenderTarget { attachments: ScreenTexture { owner: branch; format: Texture.RGBA8_UNorm; scale: 1e-6 } }
                    Clear {}
                }
                SubtreeEnabler { objectName: "screen"; enabled: branch.keepsStill; NoDraw {} }
                SubtreeEnabler { objectName: "straightToScreen"; enabled: !branch.keepsStill; NoDraw {} }
            }
        }
    }
}
