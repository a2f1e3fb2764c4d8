/** Makes a slow function give its last result again, for as long as its arguments stay the same. */
export function rememberLast<Inputs extends unknown[], Result>(work: (...inputs: Inputs) => Result): typeof work {
  let last: { inputs: Inputs; result: Result } | undefined;
  return (...inputs) => {
    if (!last?.inputs.every((input, index) => input === inputs[index])) last = { inputs, result: work(...inputs) };
    return last.result;
  };
}
