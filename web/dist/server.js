// A server has no custom elements to define.
export {};
