/** With `?test`, the page draws seldom, and flies a lockstep game as fast as it goes. */
export const IS_TEST = new URLSearchParams(location.search).has("test");
