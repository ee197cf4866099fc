import QtQml 2.15

// Holds frames back to a cap, and measures their rate. It is no Qt3D node, so it changes no scene.
QtObject {
    property real owedS
    property real spellS
    property int spellFrames

    signal measured(real fps)

    function startSpell() { spellS = spellFrames = 0 }

    // For each turn of Qt3D's loop. Frames that are not steady say nothing of the usual rate.
    function allowsFrame(turnS, cap, isSteady) {
        owedS -= turnS
        spellS += turnS
        if (cap > 0 && owedS > 0.5 * turnS)
            return false
        owedS = cap > 0 ? Math.max(owedS + 1 / cap, 0) : 0
        spellFrames++
        if (!isSteady) {
            startSpell()
        } else if (spellS > 0.8 && spellFrames > 2) {
            measured(spellFrames / spellS)
            startSpell()
        }
        return true
    }
}
