import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

Entity {
    id: entity

    property QtObject overlay
    property bool blends
    property bool twoSided
    property alias vertexCount: positions.count
    readonly property alias layer: layer
    readonly property string failure: program.status === ShaderProgram.Error ? program.log : ""

    function setUniforms(uniforms) { material.parameters = uniforms }

    components: [overlay.postLayer, overlay.effectsLayer, layer, mesh, material]

    Layer { id: layer }

    GeometryRenderer {
        id: mesh
        vertexCount: positions.count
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
                    shaderProgram: ShaderProgram { id: program; objectName: "program" }
                    renderStates: [
                        DepthTest { depthFunction: DepthTest.Always },
                        NoDepthMask {},
                        CullFace { mode: entity.twoSided ? CullFace.NoCulling : CullFace.Back },
                        BlendEquationArguments {
                            enabled: entity.blends
                            sourceRgb: BlendEquationArguments.One
                            sourceAlpha: BlendEquationArguments.One
                            destinationRgb: BlendEquationArguments.OneMinusSourceAlpha
                            destinationAlpha: BlendEquationArguments.OneMinusSourceAlpha
                        }
                    ]
                }
            }
        }
    }
}
