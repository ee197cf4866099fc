import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Limits what is drawn below it, clearing too, to the rows that the overlay refreshes this frame.
RenderStateSet {
    id: strip

    property QtObject owner
    property var stepsByMode
    readonly property int step: stepsByMode[owner.mode]
    // A strip begins and ends on a multiple of this many pixels, in every target.
    readonly property int blockPx: 8
    readonly property real blocks: owner.height / blockPx
    readonly property real blockTexels: blockPx / step

    renderStates: ScissorTest {
        left: 0
        width: strip.owner.width
        bottom: strip.blockTexels * Math.floor(strip.owner.overlay.stripFrom * strip.blocks)
        height: strip.blockTexels * Math.ceil(strip.owner.overlay.stripTo * strip.blocks) - bottom
    }
}
