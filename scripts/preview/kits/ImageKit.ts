import { businessError, strict } from '../../host/kits/strict';
import { bytesAt, pathOf } from './sandbox';

interface Size {
  width: number;
  height: number;
}

const release = (): Promise<void> => Promise.resolve();

function createImageSource(fd: number): object {
  const decode = () => createImageBitmap(new Blob([bytesAt(pathOf(fd))]));
  return strict('ImageSource', {
    release,
    getImageInfo: async (): Promise<{ size: Size }> => ({ size: await decode() }),
    // The browser has turned the picture upright already, so to the app it has no Exif.
    getImageProperty: () => Promise.reject(businessError(62980123, 'The image does not support EXIF decoding.')),
    async createPixelMap({ desiredSize }: { desiredSize: Size }) {
      const canvas = Object.assign(document.createElement('canvas'), desiredSize);
      canvas.getContext('2d')?.drawImage(await decode(), 0, 0, desiredSize.width, desiredSize.height);
      return strict('PixelMap', { canvas, release });
    },
  });
}

async function packToData(pixels: { canvas: HTMLCanvasElement }, options: { format: string; quality: number }) {
  const packed = await new Promise<Blob | null>((done) =>
    pixels.canvas.toBlob(done, options.format, options.quality / 100),
  );
  return packed?.arrayBuffer();
}

export const image = strict('image', {
  PropertyKey: { ORIENTATION: 'Orientation' },
  createImageSource,
  createImagePacker: () => strict('ImagePacker', { packToData, release }),
});
