import init from "./generated/engine";
import { EngineHost } from "./host";
import { serve } from "./serve";

serve(new EngineHost(), init);
