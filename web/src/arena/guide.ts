import { guideButton } from "../design/guide";

export const controlsButton = () =>
  guideButton(
    "Teams of three helicopters earn money by carrying cargo from pad to pad. To fly one yourself, open My team and give your team’s token.",
    {
      Watching: {
        "Follow a craft": "Click it, or {,}{.}",
        "Move the free camera": "{W}{A}{S}{D}",
        "Look round, zoom": "Drag, wheel",
        "This guide": "{H}",
      },
      Flying: {
        "Climb, descend": "{W}{S}",
        Turn: "{A}{D}",
        "Forward, back, sideways": "{↑}{↓}{←}{→}",
        "Next way of flying": "{M}",
        "Take the shortest job": "{T}",
      },
    },
  );
