/** The part of htmx that our scripts call. On a board's page, `late-htmx.js` loads it. */
declare const htmx: {
  process(element: Element): void;
  swap(target: Element, page: string, how: object, options: object): void;
  defineExtension(
    name: string,
    extension: { handleSwap(style: string, shown: Element, fresh: Element): Element[] | false },
  ): void;
};
