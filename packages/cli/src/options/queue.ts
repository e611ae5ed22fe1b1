export const QUEUE_OPTION = [
  "--queue <url>",
  "hand the runs to machines that run `ringleader worker`, through the server at redis://HOST:PORT",
] as const;
