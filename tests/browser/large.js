// A large FBD program with no positions, and a suite for it.

const INPUTS = 40;
const KINDS = ["AND", "OR", "XOR", "TON", "OR", "SR", "XOR", "R_TRIG", "AND", "XOR"];
const PINS = { TON: ["IN", "PT", "Q"], SR: ["S1", "R", "Q1"], R_TRIG: ["CLK", null, "Q"] };

/** Networks of ten blocks in a row, each of which also reads an input or the result of an earlier network. */
export function program(blocks, faulty = false) {
  const [shapes, instances, outputs] = [[], [], []];
  const add = (tag, inside, attributes = "") =>
    shapes.push(`<${tag} localId="${shapes.length + 1}" ${attributes}><position x="0" y="0"/>${inside}</${tag}>`);
  const read = (text) => add("inVariable", `<expression>${text}</expression>`);
  const wire = (id) => `<connectionPointIn><connection refLocalId="${id}"/></connectionPointIn>`;
  for (let network = 0; network < blocks / KINDS.length; network++) {
    let last = read(`In${network % INPUTS}`);
    KINDS.forEach((kind, at) => {
      const [first, second, result] = PINS[kind] ?? ["IN1", "IN2", "OUT"];
      const other = kind === "TON" ? "T#300ms" : at === 6 && network ? `Out${network >> 1}` : `In${(network * 7 + at * 3 + 1) % INPUTS}`;
      const pins = [[first, last], ...(second ? [[second, read(other)]] : [])];
      const inputs = pins.map(([pin, id]) => `<variable formalParameter="${pin}">${wire(id)}</variable>`).join("");
      const instance = PINS[kind] && `B${instances.push(kind)}`;
      const type = faulty && network === 1 && at === 9 ? "OR" : kind;
      last = add("block", `<inputVariables>${inputs}</inputVariables><outputVariables><variable formalParameter="${result}"/></outputVariables>`,
        `typeName="${type}"${instance ? ` instanceName="${instance}"` : ""}`);
    });
    add("outVariable", `${wire(last)}<expression>Out${outputs.push(network) - 1}</expression>`);
  }
  const declare = (name, type) => `<variable name="${name}"><type>${type}</type></variable>`;
  return `<project xmlns="http://www.plcopen.org/xml/tc6_0201"><types><pous><pou name="Large" pouType="functionBlock"><interface>
    <inputVars>${Array.from({ length: INPUTS }, (_, at) => declare(`In${at}`, "<BOOL/>")).join("")}</inputVars>
    <outputVars>${outputs.map((at) => declare(`Out${at}`, "<BOOL/>")).join("")}</outputVars>
    <localVars>${instances.map((kind, at) => declare(`B${at + 1}`, `<derived name="${kind}"/>`)).join("")}</localVars>
    </interface><body><FBD>${shapes.join("\n")}</FBD></body></pou></pous></types></project>`;
}

/** Tests of three steps of five scans, with random inputs. */
export function suite(tests) {
  let seed = 1;
  const bit = () => ((seed = (seed * 48271) % 2147483647) & 1024 ? "TRUE" : "FALSE");
  const rows = Array.from({ length: 3 * tests }, (_, row) => [`t${Math.floor(row / 3)}`, 5, ...Array.from({ length: INPUTS }, bit)]);
  return [["test-id", "hold-scans", ...Array.from({ length: INPUTS }, (_, at) => `In${at}`)], ...rows].join("\n");
}
