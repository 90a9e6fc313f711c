import { guideButton } from "../design/guide";

export const controlsButton = () =>
  guideButton(
    "Land upright on the flat ground, at up to 40 m/s down and 20 m/s across, with as much fuel left as you can. To see your own bot’s game, drop the referee’s recording of it here.",
    {
      Map: {
        Pan: "Drag, or {W}{A}{S}{D}",
        Zoom: "Wheel, pinch, {−}{+}",
        "Whole map": "{0} or {F}",
        "Change tab": "{1} to {6}",
        "This guide": "{H}",
      },
      "Replay and search": {
        "Step back, on": "{←}{→}",
        "Run, pause": "{Space}",
        "First, last turn": "{Home}{End}",
      },
      Play: {
        "Lean; by 1° with Shift": "{←}{→}",
        Power: "{↑}{↓}",
        "One turn, run": "{Space}{Enter}",
        "Take a turn back": "{Z}",
      },
      Level: {
        "Nudge a point": "{←}{↑}{→}{↓}",
        "Remove it": "{Del}",
        "Undo; with Shift, redo": "{Ctrl}{Z}",
      },
    },
  );
