import { guideButton } from "../../design/guide";

export const controlsButton = () =>
  guideButton(
    "Tap a body to follow it, and again to fly there. Tap another star to travel to its system.",
    {
      View: {
        Zoom: "Wheel, pinch, {−}{+}",
        "Look round": "Drag, or {←}{↑}{→}{↓}",
        "From the galaxy to the lander": "{1} to {5}",
        "This guide": "{H}",
      },
      Time: {
        Pause: "{Space} or {K}",
        "Slower, faster": "{,}{.}",
        "Run backwards": "{B}",
        "Go to a date": "{D}",
      },
    },
  );
