/** What the compile step keeps on a handler, beside its faster copy. */
export interface HandlerCopy {
  /** The handler that was copied. */
  readonly source: string;
}

export function copyOf<Copy extends HandlerCopy>(handler: object | undefined, key: symbol): Copy | undefined {
  const copy: Copy | undefined = handler && Reflect.get(handler, key);
  // Another handler may have taken the place of the one in the file.
  return copy?.source === String(handler) ? copy : undefined;
}
