import type { Source } from "../input/source.js";
import type { GraphBuilder } from "./builder.js";
import { type Element, required, walkXml } from "./xml.js";

export function readGexf(source: Source, builder: GraphBuilder): void {
  const titles = new Map<string, string>();
  const defaults = new Map<string, string>();
  /** The attributes that the latest edge has a value for: a dynamic graph gives several. */
  const valued = new Set<string>();
  let defaultType: string | undefined;
  const titleOf = (id = ""): string => titles.get(id) ?? id;
  const isForEdges = (attribute: Element | undefined): boolean => attribute?.parent?.attributes.class === "edge";

  function openEdge(edge: Element): void {
    const { type = defaultType, weight, label } = edge.attributes;
    const from = builder.nodes.mention(required(source, edge, "source"), edge.at);
    const to = builder.nodes.mention(required(source, edge, "target"), edge.at);
    builder.edge(from, to, type === "directed", edge.at);
    for (const [title, value] of defaults) builder.attribute(title, value, edge.at);
    if (weight !== undefined) builder.attribute("weight", weight, edge.at);
    if (label !== undefined) builder.attribute("label", label, edge.at);
    if (valued.size > 0) valued.clear();
  }

  /** Values over time are like parallel edges: the lightest stays. */
  function addValue({ attributes: { for: key, id, value = "" }, at }: Element): void {
    const title = titleOf(key ?? id);
    const weights = valued.has(title) && builder.weights.columnOf(title, at);
    if (weights) weights.lower(builder.edgeCount - 1, value.trim(), at);
    else builder.attribute(title, value, at);
    valued.add(title);
  }

  walkXml(source, {
    open(element) {
      const { name, attributes, parent, at } = element;
      if (name === "edge") openEdge(element);
      else if (name === "attvalue" && parent?.parent?.name === "edge") addValue(element);
      else if (name === "graph") defaultType = attributes.defaultedgetype;
      else if (name === "node") {
        builder.nodes.label(builder.nodes.declare(required(source, element, "id"), at), attributes.label ?? "");
      } else if (name === "attribute" && isForEdges(element)) {
        const id = required(source, element, "id");
        titles.set(id, attributes.title ?? id);
      }
    },
    close({ name, parent, text }) {
      if (name === "default" && isForEdges(parent)) defaults.set(titleOf(parent?.attributes.id), text);
    },
  });
}
