import init from "../../engine/generated/engine";
import { serve } from "../../engine/serve";
import { UniverseHost } from "./host";

serve(new UniverseHost(), init);
