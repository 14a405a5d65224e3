import { strict } from '../../host/kits/strict';
import { files } from './sandbox';

const PICKED = 'file://media/picked';

class PhotoViewPicker {
  async select(): Promise<{ photoUris: string[] }> {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept: 'image/*' });
    await new Promise((resolve) => {
      ['change', 'cancel'].forEach((event) => input.addEventListener(event, resolve));
      input.click();
    });
    const file = input.files?.item(0);
    if (file) files.set(PICKED, new Uint8Array(await file.arrayBuffer()));
    return { photoUris: file ? [PICKED] : [] };
  }
}

export const photoAccessHelper = strict('photoAccessHelper', {
  PhotoViewPicker,
  PhotoSelectOptions: class {},
  PhotoViewMIMETypes: { IMAGE_TYPE: 'image/*' },
});
