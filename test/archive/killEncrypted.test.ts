import { killTests } from './killTests';

killTests('encrypted');
