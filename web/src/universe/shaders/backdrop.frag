uniform sampler2D uPicture;
in vec2 vScreen;

void main() {
  gl_FragColor = vec4(texture(uPicture, vScreen).rgb + dither(gl_FragCoord.xy), 0.0);
}
