import { EngineHost } from "./host";
import { serve } from "./serve";

serve(new EngineHost());
