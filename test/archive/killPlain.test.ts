import { killTests } from './killTests';

killTests('plain');
