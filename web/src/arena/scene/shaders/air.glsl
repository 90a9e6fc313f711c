// The sky and its haze. Colours are sRGB throughout, as the ground's picture is.
uniform float uSizeM;
uniform float uSightM;
uniform float uTimeS;
uniform float uPixelRad;

// The sun that lit the ground's picture.
const vec3 TO_SUN = vec3(-0.6, -0.6, 0.53);
const vec3 HORIZON = vec3(0.73, 0.81, 0.89);
const vec3 ZENITH = vec3(0.17, 0.39, 0.75);

vec3 skyColour(vec3 way) {
  float glow = max(dot(way, TO_SUN), 0.0);
  vec3 sky = mix(HORIZON, ZENITH, 1.0 - exp(-2.6 * max(way.z, 0.0)));
  return mix(sky, vec3(1.0, 0.96, 0.89), 0.45 * pow(glow, 14.0));
}

// 0 on the map, and 1 where all has faded into the sky.
float beyondEdge(vec3 place) {
  return length(max(max(-place.xy, place.xy - uSizeM), 0.0)) / (uSizeM / 9.0);
}

float hazeAt(vec3 place) {
  float haze = 1.0 - exp(-distance(place, cameraPosition) / uSightM);
  return mix(haze, 1.0, smoothstep(0.0, 1.0, beyondEdge(place)));
}

vec3 hazed(vec3 colour, vec3 place) {
  return mix(colour, skyColour(normalize(place - cameraPosition)), hazeAt(place));
}

vec3 lit(vec3 colour, vec3 normal) {
  vec3 ambient = mix(vec3(0.42, 0.41, 0.38), vec3(0.62, 0.66, 0.74), 0.5 + 0.5 * normal.z);
  return colour * (ambient + vec3(0.58, 0.54, 0.46) * max(dot(normal, TO_SUN), 0.0));
}

// 1 inside an edge and 0 outside it, smoothed over a pixel.
float inside(float beyond, float pixel) {
  return clamp(0.5 - beyond / pixel, 0.0, 1.0);
}
