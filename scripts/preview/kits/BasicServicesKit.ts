import { strict } from '../../host/kits/strict';

export const systemDateTime = strict('systemDateTime', {
  TimeType: { STARTUP: 0 },
  getUptime: () => Math.floor(performance.now()),
});
