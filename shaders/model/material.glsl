// A glTF material under the sun and the sky. Each texture ROLE has the defines ROLE_UV and
// ROLE_WRAPS. Without a table of materials, the surface is opaque and matte.
#include "lib/sky.glsl"
#include "lib/srgb.glsl"

in vec3 position;
in vec4 baseColor;
#ifdef UV_CHANNELS
in vec2 uvs[UV_CHANNELS];
#endif
#ifdef MATERIAL_TEXELS
flat in vec4 materialTexels[MATERIAL_TEXELS];
#endif

const int REPEAT = 0, CLAMP = 1, MIRROR = 2;
const vec3 SKY_TINT = vec3(0.92, 0.97, 1.08);
const float SUN_STRENGTH = 0.68;
const float GROUND_ALBEDO = 0.25;
const float PLAIN_REFLECTANCE = 0.04;  // of a non-metal, head-on
const float LEAST_ROUGHNESS = 0.1;     // a smoother surface's highlight would fall between pixels

// The texture itself repeats along both axes if either does, and otherwise clamps along both.
vec4 wrappedTexel(sampler2D map, vec2 uv, ivec2 wraps) {
    if (wraps.x == wraps.y && wraps.x != MIRROR)
        return texture(map, uv);
    vec2 folded = mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), equal(wraps, ivec2(MIRROR)));
    vec2 margin = min(max(0.5 / vec2(textureSize(map, 0)), fwidth(uv)), 0.5);
    vec2 place = mix(clamp(folded, margin, 1.0 - margin), uv, equal(wraps, ivec2(REPEAT)));
    return textureGrad(map, place, dFdx(uv), dFdy(uv));
}

// The light that a white matte surface sends back.
vec3 daylight(vec3 facing) {
    return 0.3 * (1.0 + 0.45 * facing.z) * SKY_TINT + SUN_STRENGTH * max(dot(facing, toSun), 0.0) * sunlight;
}

#ifdef BASE_UV
uniform sampler2D baseTexture;
#endif

// The base colour, with the alpha that the material's alpha mode leaves. `shift` moves the texture.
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
    bitangent *= dot(bitangent, alongV) > 0.0 ? -1.0 : 1.0;  // green points up the texture
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 tilted = normalize(side * material_normal_scale * (bump.x * tangent + bump.y * bitangent) + bump.z * facing);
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

// The sun's highlight, by the GGX distribution and the visibility term of glTF's appendix B.
vec3 highlight(vec3 facing, vec3 toEye, float roughness) {
    float alpha2 = pow(max(roughness, LEAST_ROUGHNESS), 4.0);
    vec3 cosines = max(facing * mat3(normalize(toSun + toEye), toSun, toEye), 0.0);
    float spread = cosines.x * cosines.x * (alpha2 - 1.0) + 1.0;
    vec2 shadowing = cosines.yz + sqrt(alpha2 + (1.0 - alpha2) * cosines.yz * cosines.yz);
    return SUN_STRENGTH * sunlight * cosines.y * alpha2 / (spread * spread * shadowing.x * shadowing.y);
}

// What a surface reflects: the sky, the ground and the sun, which roughness blurs into daylight.
vec3 reflection(vec3 facing, vec3 toEye, float roughness) {
    vec3 mirrored = reflect(-toEye, facing);
    vec3 ground = GROUND_ALBEDO * daylight(vec3(0.0, 0.0, 1.0));
    // A real sky has clouds. Without their white, gold would look green.
    vec3 sky = mix(skyLight(mirrored), daylight(mirrored), 0.6);
    vec3 sharp = mix(ground, sky, smoothstep(-0.02 - roughness, 0.02 + roughness, mirrored.z));
    return mix(sharp + highlight(facing, toEye, roughness), daylight(facing), roughness * roughness);
}

// Premultiplied light. With `isLit` false, it is the base colour plus the emitted light.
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
    unoccluded = mix(1.0, wrappedTexel(occlusionTexture, OCCLUSION_UV, OCCLUSION_WRAPS).r, material_occlusion_strength);
#endif
#ifdef EMISSIVE_UV
    emitted *= wrappedTexel(emissiveTexture, EMISSIVE_UV, EMISSIVE_WRAPS).rgb;
#endif
    if (!isLit || material_unlit > 0.0)
        return vec4(base.rgb + emitted, 1.0) * base.a;

    // The plain sheen fades with roughness, so that a fully rough surface is matte.
    specular -= min(specular, PLAIN_REFLECTANCE) * roughness * roughness;
    vec3 headOn = mix(specular, base.rgb, metallic);
    float grazing = pow(1.0 - min(abs(dot(facing, toEye)), 1.0), 5.0);
    vec3 fresnel = headOn + max(1.0 - roughness - headOn, 0.0) * grazing;  // Schlick's formula
    float entering = (1.0 - metallic) * (1.0 - max(max(specular.r, specular.g), specular.b));
    // Blending cannot tint what lies behind, so glass passes a grey share and scatters the rest.
    float lightness = 0.5 * (min(min(base.r, base.g), base.b) + max(max(base.r, base.g), base.b));
    float passed = material_transmission * lightness;
    vec3 diffuse = entering * max(base.rgb - passed, 0.0) * daylight(facing);
    // Occlusion dims the sky's light, and not the sun's.
    vec3 direct = SUN_STRENGTH * max(dot(facing, toSun), 0.0) * sunlight / daylight(facing);
    vec3 light = (diffuse + fresnel * reflection(facing, toEye, roughness)) * mix(vec3(unoccluded), vec3(1.0), direct);
    return vec4(light + emitted, 1.0 - entering * passed) * base.a;
}
#else
vec4 shaded(vec3 facing, vec3 toEye, bool isLit) {
    return vec4(baseAt(vec2(0.0)).rgb * (isLit ? daylight(facing) : vec3(1.0)), 1.0);
}
#endif
