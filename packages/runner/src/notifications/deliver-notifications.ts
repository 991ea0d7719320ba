import { awfHome } from "@awf/client/coordinator";
import { loadConfig } from "../loading/load-config.ts";
import { Deliveries, type NotifyPlace, type Undelivered } from "./deliveries.ts";

/**
 * Runs the project's configuration, and sends its targets all that they can be sent now. It starts
 * no service. Rejects if the configuration does not load or the record cannot be opened.
 */
export async function deliverNotifications(place: NotifyPlace): Promise<Undelivered> {
  const { project, warn } = place;
  const { notify: targets } = await loadConfig(project, { base: project, home: awfHome(), warn });
  if (!targets) return {};
  return (await Deliveries.start({ ...place, targets })).close();
}
