import { serve } from "../../engine/serve";
import { UniverseHost } from "./host";

serve(new UniverseHost());
