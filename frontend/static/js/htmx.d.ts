/** The part of htmx that our scripts call. The page loads it before any of them. */
declare const htmx: {
  swap(target: Element, page: string, how: object, options: object): void;
  defineExtension(
    name: string,
    extension: { handleSwap(style: string, shown: Element, fresh: Element): Element[] | false },
  ): void;
};
