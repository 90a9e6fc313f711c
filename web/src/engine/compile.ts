export async function compile(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The engine could not be fetched (${response.status}).`);
  // Streaming compilation would need a media type that not every web host sends.
  return WebAssembly.compile(await response.arrayBuffer());
}
