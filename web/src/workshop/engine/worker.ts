import init from "../../engine/generated/workshop";
import { serve } from "../../engine/serve";
import { WorkshopHost } from "./host";

serve(new WorkshopHost(), init);
