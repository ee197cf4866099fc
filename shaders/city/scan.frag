// This pass draws the line that rises over the buildings, and its fading wake.
#include "site.glsl"
#include "lib/output.glsl"
#include "lib/light.glsl"
#include "lib/time.glsl"
#include "lib/fade.glsl"

void main() {
    const float OVERSHOOT = 1.25, WAKE_SHARE = 0.12, LINE_SHARE = 0.008;
    Site site = siteHere();
    float rise_m = fwidth(site.height_m);
    fragColor = vec4(0.0);
    if (site.area >= 0 && site.height_m > site.least_m) {
        loadArea(site.area);
        float risen = area_scan_s > 0.0 ? cycle(1.0 / area_scan_s) : 0.0;
        float below = OVERSHOOT * risen - site.height_m / area_height_m;
        float pixel_m = pixelSize(site.depth) / uprightScale;
        float line = fadeOut(0.0, LINE_SHARE + pixel_m / area_height_m, abs(below));
        float wake = float(below > 0.0) * fadeOut(0.0, WAKE_SHARE, below);
        // A flat roof would flash all at once, so only what rises across the pixel is lit fully.
        float steep = 0.02 + 0.98 * smoothstep(0.12, 0.4, rise_m / pixel_m);
        float alpha = max(line, 0.3 * wake * wake) * steep * fadeOut(0.85, 1.0, risen);
        alpha *= area_line_color.a * opacity * float(risen > 0.0);
        vec4 color = vec4(area_line_color.rgb * mix(1.0, glowGain(), line), 1.0);
        fragColor = behindVolumes(inHaze(color * alpha, site.point));
    }
}
