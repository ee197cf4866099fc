import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// The geometry, shader program and render states of one pass. draws.py fills them in.
Entity {
    id: entity

    property QtObject overlay
    property string passKey  // No other pass has the same.
    property bool blends
    property int blendEquation: BlendEquation.Add
    property int sourceFactor: BlendEquationArguments.One
    property int destinationFactor: BlendEquationArguments.Zero
    property int depthFunction
    property bool writesDepth
    property bool twoSided
    property bool asPoints
    property alias vertexCount: positions.count
    property alias instanceCount: instances.count
    property real share: 1  // This share of the triangles is drawn, from the first.
    property real opacity: 1
    property int fading  // It is 1 while the pass fades in, and -1 while it fades out.
    readonly property real fade:
        fading > 0 ? overlay.blend : fading < 0 ? 1 - overlay.blend : 1
    readonly property alias layer: layer
    readonly property string failure: program.status === ShaderProgram.Error ? program.log : ""

    function setUniforms(uniforms) { material.parameters = [shown, faded].concat(uniforms) }

    Parameter { id: shown; name: "opacity"; value: entity.opacity * entity.fade }
    Parameter { id: faded; name: "fade"; value: entity.fade }

    components: [overlay.postLayer, overlay.effectsLayer, layer, mesh, material]

    Layer { id: layer }

    GeometryRenderer {
        id: mesh
        vertexCount: Math.min(3 * Math.ceil(entity.share * positions.count / 3), positions.count)
        primitiveType: entity.asPoints ? GeometryRenderer.Points : GeometryRenderer.Triangles
        instanceCount: instances.count
        geometry: Geometry {
            Attribute {
                id: positions
                name: "vertexPosition"
                attributeType: Attribute.VertexAttribute
                vertexBaseType: Attribute.Float
                vertexSize: 4
                byteStride: 16
                buffer: Buffer { objectName: "vertices" }
            }
            Attribute {
                id: instances
                name: "instance"
                attributeType: Attribute.VertexAttribute
                vertexBaseType: Attribute.Float
                vertexSize: 4
                byteStride: 16
                divisor: 1
                buffer: Buffer { objectName: "instances" }
            }
        }
    }

    Material {
        id: material
        effect: Effect {
            techniques: Technique {
                graphicsApiFilter {
                    api: GraphicsApiFilter.OpenGL
                    profile: GraphicsApiFilter.CoreProfile
                    majorVersion: 3
                    minorVersion: 3
                }
                renderPasses: RenderPass {
                    filterKeys: FilterKey { name: "effects3d"; value: entity.passKey }
                    shaderProgram: ShaderProgram { id: program; objectName: "program" }
                    renderStates: [
                        DepthTest { depthFunction: entity.depthFunction },
                        NoDepthMask { enabled: !entity.writesDepth },
                        BlendEquation { blendFunction: entity.blendEquation },
                        PointSize { sizeMode: PointSize.Programmable; enabled: entity.asPoints },
                        CullFace { mode: entity.twoSided ? CullFace.NoCulling : CullFace.Back },
                        BlendEquationArguments {
                            enabled: entity.blends
                            sourceRgb: entity.sourceFactor
                            sourceAlpha: entity.sourceFactor
                            destinationRgb: entity.destinationFactor
                            destinationAlpha: entity.destinationFactor
                        }
                    ]
                }
            }
        }
    }
}
