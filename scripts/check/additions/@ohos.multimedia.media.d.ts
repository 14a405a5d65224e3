declare namespace media {
  interface AVRecorderConfig {
    /** API 18. */
    maxDuration?: number;
  }
}
