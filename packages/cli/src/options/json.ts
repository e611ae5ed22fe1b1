export const JSON_OPTION = ["--json", "print the result as one JSON object"] as const;
