import { AppModel } from './AppModel';

/** Hands the model from the ability, which makes it, to the page, which the system makes. */
export class RunningApp {
  static model: AppModel;
}
