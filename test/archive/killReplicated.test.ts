import { killTests } from './killTests';

killTests('replicated');
