// This file shades a glTF material. Each texture ROLE has the defines ROLE_UV and ROLE_WRAPS.
// Without a table of materials, the surface is opaque and matte.
#include "model/lighting.glsl"

in vec3 position;
in vec4 baseColor;
#ifdef UV_CHANNELS
in vec2 uvs[UV_CHANNELS];
#endif
#ifdef MATERIAL_TEXELS
flat in vec4 materialTexels[MATERIAL_TEXELS];
#endif

const int REPEAT = 0, CLAMP = 1, MIRROR = 2;
const float PLAIN_REFLECTANCE = 0.04;  // A non-metal reflects this share head-on.

// The texture itself repeats along both axes if either does, and otherwise clamps along both.
vec4 wrappedTexel(sampler2D map, vec2 uv, ivec2 wraps) {
    if (wraps.x == wraps.y && wraps.x != MIRROR)
        return texture(map, uv);
    vec2 folded = mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), equal(wraps, ivec2(MIRROR)));
    vec2 margin = min(max(0.5 / vec2(textureSize(map, 0)), fwidth(uv)), 0.5);
    vec2 place = mix(clamp(folded, margin, 1.0 - margin), uv, equal(wraps, ivec2(REPEAT)));
    return textureGrad(map, place, dFdx(uv), dFdy(uv));
}

#ifdef BASE_UV
uniform sampler2D baseTexture;
#endif

// Returns the base colour, with the alpha that the alpha mode leaves. `shift` moves the texture.
vec4 baseAt(vec2 shift) {
    vec4 base = baseColor;
#ifdef BASE_UV
    vec4 texel = wrappedTexel(baseTexture, BASE_UV + shift, BASE_WRAPS);
    base *= texel;
#endif
#ifdef MATERIAL_TEXELS
    // The margin keeps rounding from speckling a surface whose alpha equals the cutoff.
    return vec4(base.rgb, material_cutoff < 0.0 ? base.a : step(material_cutoff - 1e-5, base.a));
#else
    return vec4(base.rgb, 1.0);
#endif
}

#ifdef MATERIAL_TEXELS
#ifdef NORMAL_UV
uniform sampler2D normalTexture;

// The tangents follow the texture coordinates, as seen in their change from pixel to pixel.
vec3 bumped(vec3 facing) {
    vec3 bump = 2.0 * wrappedTexel(normalTexture, NORMAL_UV, NORMAL_WRAPS).xyz - 1.0;
    vec2 right = dFdx(NORMAL_UV), up = dFdy(NORMAL_UV);
    float area = right.x * up.y - right.y * up.x;
    vec3 alongU = (dFdx(position) * up.y - dFdy(position) * right.y) / area;
    vec3 alongV = (dFdy(position) * right.x - dFdx(position) * up.x) / area;
    vec3 tangent = normalize(alongU - facing * dot(alongU, facing));
    vec3 bitangent = cross(facing, tangent);
    bitangent *= dot(bitangent, alongV) > 0.0 ? -1.0 : 1.0;  // Green points up the texture.
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 aside = side * material_normal_scale * (bump.x * tangent + bump.y * bitangent);
    vec3 tilted = normalize(aside + bump.z * facing);
    return abs(area) > 0.0 && !any(isnan(tilted)) ? tilted : facing;
}
#endif
#ifdef METAL_UV
uniform sampler2D metalTexture;
#endif
#ifdef GLOSS_UV
uniform sampler2D glossTexture;
#endif
#ifdef OCCLUSION_UV
uniform sampler2D occlusionTexture;
#endif
#ifdef EMISSIVE_UV
uniform sampler2D emissiveTexture;
#endif

// Returns premultiplied light. With `isLit` false, it is the base colour plus the emitted light.
vec4 shaded(vec3 facing, vec3 toEye, bool isLit) {
    vec4 base = baseAt(vec2(0.0));
    vec3 emitted = material_emissive, specular = material_specular;
    float metallic = material_metallic, roughness = material_roughness, unoccluded = 1.0;
#if defined(NORMAL_UV) && CORNERS == 3
    facing = bumped(facing);
#endif
#ifdef METAL_UV
    vec4 metal = wrappedTexel(metalTexture, METAL_UV, METAL_WRAPS);
    roughness *= metal.g;
    metallic *= metal.b;
#endif
#ifdef GLOSS_UV
    vec4 gloss = wrappedTexel(glossTexture, GLOSS_UV, GLOSS_WRAPS);
    specular *= gloss.rgb;
    roughness = 1.0 - (1.0 - roughness) * gloss.a;
#endif
#ifdef OCCLUSION_UV
    float occlusion = wrappedTexel(occlusionTexture, OCCLUSION_UV, OCCLUSION_WRAPS).r;
    unoccluded = mix(1.0, occlusion, material_occlusion_strength);
#endif
#ifdef EMISSIVE_UV
    emitted *= wrappedTexel(emissiveTexture, EMISSIVE_UV, EMISSIVE_WRAPS).rgb;
#endif
    if (!isLit || material_unlit > 0.0)
        return vec4(base.rgb + emitted, 1.0) * base.a;

    // The plain sheen fades with roughness, so that a fully rough surface is matte.
    specular -= min(specular, PLAIN_REFLECTANCE) * roughness * roughness;
    vec3 headOn = mix(specular, base.rgb, metallic);
    vec3 fresnel = headOn + max(1.0 - roughness - headOn, 0.0) * schlickWeight(facing, toEye);
    float entering = (1.0 - metallic) * (1.0 - max(max(specular.r, specular.g), specular.b));
    // Blending cannot tint what lies behind, so glass passes a grey share and scatters the rest.
    float lightness = 0.5 * (min(min(base.r, base.g), base.b) + max(max(base.r, base.g), base.b));
    float passed = material_transmission * lightness;
    vec3 diffuse = entering * reflectedLight(max(base.rgb - passed, 0.0), daylight(facing));
    // Occlusion dims the sky's light, and not the sun's.
    vec3 shading = mix(vec3(unoccluded), vec3(1.0), directSun(facing) / daylight(facing));
    vec3 light = (diffuse + fresnel * reflection(facing, toEye, roughness)) * shading;
    return vec4(light + emitted, 1.0 - entering * passed) * base.a;
}
#else
vec4 shaded(vec3 facing, vec3 toEye, bool isLit) {
    return vec4(reflectedLight(baseAt(vec2(0.0)).rgb, isLit ? daylight(facing) : vec3(1.0)), 1.0);
}
#endif
