uniform vec2 uHalfSize;
uniform float uPixelRatio;

// CSS pixels right of and below the picture's middle, one over the depth, and the length so far.
in vec4 start;
in vec3 end;
in vec3 colour;
// The width, the dash and the gap.
in vec3 stroke;

out vec3 vPlace;
// Along the line and across it.
out vec2 vOnLine;
flat out vec3 vColour;
flat out vec3 vStroke;

void main() {
  vec2 run = end.xy - start.xy;
  // On a coarse canvas a thinner line would break up.
  vStroke = vec3(max(stroke.x, 1.2 / uPixelRatio), stroke.yz);
  vColour = colour;
  // With room for the dark edge and its smoothing.
  float reach = 0.5 * vStroke.x + 1.0 + 1.0 / uPixelRatio;
  vOnLine = vec2(start.w + position.x * length(run), position.y * reach);
  vPlace = mix(start.xyz, end, position.x);
  vPlace.xy += normalize(vec2(-run.y, run.x)) * vOnLine.y;
  gl_Position = vec4(vPlace.xy / uHalfSize * vec2(1.0, -1.0), 0.0, 1.0);
}
