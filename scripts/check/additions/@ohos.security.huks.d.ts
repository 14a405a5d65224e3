declare namespace huks {
  export enum HuksTag {
    /** API 20. */
    HUKS_TAG_KEY_OVERRIDE = HuksTagType.HUKS_TAG_TYPE_BOOL | 520,
  }
}
