import { quoted, type Source } from "../input/source.js";
import { type GraphBuilder, SECOND_GRAPH } from "./builder.js";
import { type Element, required, walkXml, type XmlVisitor } from "./xml.js";

export function readGraphml(source: Source, builder: GraphBuilder): void {
  walkXml(source, new GraphmlVisitor(source, builder));
}

const STRUCTURAL = new Set(["id", "source", "target", "sourceport", "targetport", "directed"]);

/** Nested graphs are flattened, and a node that holds one stays a node. */
class GraphmlVisitor implements XmlVisitor {
  private readonly source: Source;
  private readonly builder: GraphBuilder;
  private readonly keyNames = new Map<string, string>();
  private readonly edgeDefaults = new Map<string, string>();
  private readonly openNodes: number[] = [];
  private hasGraph = false;

  constructor(source: Source, builder: GraphBuilder) {
    this.source = source;
    this.builder = builder;
  }

  open(element: Element): void {
    const { name, attributes, parent, at } = element;
    if (!parent && name !== "graphml" && name !== "graph") {
      this.source.fail(at, `the XML starts with ${quoted(name)}, so it is neither GraphML nor GEXF`);
    } else if (name === "key" && attributes.id !== undefined) {
      this.keyNames.set(attributes.id, attributes["attr.name"] ?? attributes.id);
    } else if (name === "graph" && parent?.name === "graphml") {
      if (this.hasGraph) this.source.fail(at, SECOND_GRAPH);
      this.hasGraph = true;
    } else if (parent?.name === "graph") {
      if (name === "node") this.openNodes.push(this.builder.nodes.declare(required(this.source, element, "id"), at));
      else if (name === "edge") this.openEdge(element, parent);
      else if (name === "hyperedge") this.source.fail(at, "a hyperedge cannot be a link between two processes");
    }
  }

  close({ name, attributes, parent, text, at }: Element): void {
    if (name === "data") {
      const key = this.nameOfKey(attributes.key);
      if (parent?.name === "edge" && text !== "") this.builder.attribute(key, text, at);
      else if (parent?.name === "node" && /^(?:label|name)$/i.test(key)) this.labelNode(text);
    } else if (name === "node" && parent?.name === "graph") {
      this.openNodes.pop();
    } else if (name === "default" && parent?.name === "key") {
      const { id, for: domain = "all" } = parent.attributes;
      if (domain === "edge" || domain === "all") this.edgeDefaults.set(this.nameOfKey(id), text);
    } else if (name === "NodeLabel") {
      // yEd keeps labels within its drawing data.
      this.labelNode(text);
    } else if (name === "EdgeLabel") {
      this.builder.attribute("label", text, at);
    }
  }

  private openEdge(edge: Element, graph: Element): void {
    const { source, builder } = this;
    const { attributes, at } = edge;
    const from = builder.nodes.mention(required(source, edge, "source"), at);
    const to = builder.nodes.mention(required(source, edge, "target"), at);
    const { directed } = attributes;
    builder.edge(from, to, directed ? directed === "true" : graph.attributes.edgedefault === "directed", at);
    for (const [name, value] of this.edgeDefaults) builder.attribute(name, value, at);
    // Some editors write <edge weight="3"> in place of a data element.
    for (const name in attributes) if (!STRUCTURAL.has(name)) builder.attribute(name, attributes[name] ?? "", at);
  }

  private nameOfKey(id = ""): string {
    return this.keyNames.get(id) ?? id;
  }

  private labelNode(label: string): void {
    const node = this.openNodes.at(-1);
    if (node !== undefined) this.builder.nodes.label(node, label);
  }
}
