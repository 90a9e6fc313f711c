import { CanvasTexture, LinearFilter, RepeatWrapping } from "three";

// Rough outlines, as longitude and latitude in turn. The shader roughens their edges.
const LAND = `
-168 66 -156 71 -128 70 -95 68 -85 69 -94 59 -82 52 -77 56 -77 62 -65 60 -56 52 -66 45 -75 38 -81 31 -80 25 -84 30 -95 29 -97 22 -91 18 -87 21 -88 16 -83 15 -82 9 -77 8 -85 10 -94 16 -105 19 -113 31 -110 23 -117 33 -124 40 -124 49 -135 58 -150 60 -163 55
-77 8 -72 12 -61 10 -51 4 -49 -1 -35 -6 -39 -14 -41 -22 -48 -26 -57 -37 -65 -41 -69 -51 -66 -55 -75 -51 -73 -38 -70 -19 -76 -14 -81 -5
-6 36 10 37 11 34 19 30 22 33 32 31 43 12 51 12 47 4 39 -5 41 -15 35 -21 32 -29 26 -34 19 -35 12 -18 13 -9 9 -1 9 4 4 6 -8 4 -17 13 -16 22 -10 29
-9 37 -9 43 -1 44 -4 48 4 52 9 57 11 54 21 55 24 60 21 61 24 66 17 61 14 56 11 59 5 59 6 63 17 69 27 71 41 67 60 69 70 73 80 73 104 78 113 73 140 72 160 70 180 69 180 64 164 60 157 51 156 61 143 59 136 55 141 52 135 43 128 40 129 35 126 35 124 40 118 39 122 30 117 23 106 20 109 12 105 9 100 13 104 1 98 8 97 17 91 23 80 15 77 8 72 21 66 25 56 27 49 30 51 24 56 26 60 22 54 17 44 13 34 29 36 36 27 37 27 41 23 40 22 37 19 42 13 45 18 40 16 38 9 44 3 43 -2 37
114 -22 122 -18 130 -12 137 -12 136 -15 141 -17 142 -11 146 -19 153 -26 150 -37 143 -39 137 -34 130 -32 116 -35
-5 50 1 51 -2 56 -4 59 -6 56 -3 54
130 32 140 35 142 44 139 39
95 5 104 -1 106 -6 115 -8 104 -6
109 1 117 7 118 1 116 -4 110 -3
131 -1 141 -3 150 -10 138 -8
44 -17 49 -12 50 -16 47 -25 44 -24
167 -46 173 -40 174 -36 178 -38 170 -46
-125 72 -95 80 -70 82 -82 74 -62 67 -68 62 -85 71 -112 69
-24 65 -15 66 -14 64 -21 63
-85 22 -80 23 -69 19 -77 20`;
const DESERT = `
-15 18 -8 31 32 30 45 36 55 47 85 46 112 45 104 37 80 33 70 25 55 17 44 13 34 14
116 -22 135 -19 145 -27 138 -32 118 -30
-120 41 -106 43 -101 27 -112 28
13 -18 24 -21 23 -31 17 -31
-72 -17 -66 -22 -66 -48 -71 -45`;
const ICE = `
-72 78 -55 82 -22 82 -21 71 -40 65 -44 60 -52 66 -57 75
-180 -78 -140 -75 -75 -72 -58 -64 -60 -75 -30 -77 -10 -71 55 -66 75 -69 100 -66 140 -66 170 -72 180 -78 180 -95 -180 -95
-180 78 -100 80 0 83 100 82 180 78 180 95 -180 95`;

/** Land in red, desert in green and ice in blue, from the north pole down. */
export function earthTexture(): CanvasTexture<OffscreenCanvas> {
  const canvas = new OffscreenCanvas(360, 180);
  const pen = canvas.getContext("2d");
  const paint = (outlines: string, colour: string, blurPx: number) => {
    if (!pen) return;
    Object.assign(pen, { fillStyle: colour, shadowColor: colour, shadowBlur: blurPx });
    for (const outline of outlines.trim().split("\n")) {
      pen.beginPath();
      for (const [, east, north] of outline.matchAll(/(\S+) (\S+)/g)) {
        pen.lineTo(180 + Number(east), 90 - Number(north));
      }
      pen.fill();
    }
    pen.globalCompositeOperation = "lighter";
  };
  pen?.fillRect(0, 0, 360, 180);
  paint(LAND, "#f00", 0);
  paint(DESERT, "#0a0", 14);
  paint(ICE, "#00f", 0);
  const texture = new CanvasTexture(canvas);
  texture.flipY = texture.generateMipmaps = false;
  texture.minFilter = LinearFilter;
  texture.wrapS = RepeatWrapping;
  return texture;
}
