uniform sampler2D uGrain;
uniform vec3 uInner;
uniform vec3 uOuter;
// The brightness, and the strengths of the shock diamonds and of the streaks.
uniform vec3 uBlaze;
uniform vec3 uAxis;

in vec3 vShell;
in vec3 vPoint;
in vec3 vNormal;

void main() {
  float along = clamp(vShell.y, 0.0, 1.0);
  vec2 flow = vec2(vShell.x + 0.37 * vShell.z, 0.06 * along - fract(0.9 * uClock));
  float streaks = texture(uGrain, flow).a;
  // A shell stands for the gas inside it, which is thickest through the middle.
  vec3 view = normalize(vPoint);
  float endOn = abs(dot(view, uAxis));
  float through = abs(dot(normalize(vNormal), view)) * inversesqrt(1.02 - endOn * endOn);
  float body = mix(min(through * through, 1.0), 0.4, pow(endOn, 16.0));
  float fade = pow(1.0 - along, 1.7) * mix(1.0, pow(1.9 * streaks + 1e-3, uBlaze.z), sqrt(along));
  float diamonds = 1.0 + uBlaze.y * (1.0 - vShell.z) * cos(30.0 * along);
  vec3 colour = mix(uInner, uOuter, clamp(0.75 * vShell.z + 0.7 * along, 0.0, 1.0));
  float strength = uBlaze.x * body * fade * diamonds * mix(1.0, 0.36, vShell.z);
  // A little of the background is covered, so that the colour holds against a bright sky.
  gl_FragColor = vec4(colour * strength, min(0.35 * strength, 1.0));
}
