import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Limits what is drawn below it, clearing too, to the rows that the overlay refreshes this frame.
RenderStateSet {
    id: strip

    property QtObject owner
    property int shrink: 1

    renderStates: ScissorTest {
        left: 0
        width: strip.owner.width
        bottom: 8 / strip.shrink * Math.floor(strip.owner.overlay.stripFrom * strip.owner.height / 8)
        height: 8 / strip.shrink * Math.ceil(strip.owner.overlay.stripTo * strip.owner.height / 8) - bottom
    }
}
