declare namespace image {
  interface ImagePacker {
    /** API 13. */
    packToData(source: PixelMap, options: PackingOption): Promise<ArrayBuffer>;
  }
}
