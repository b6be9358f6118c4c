/** esbuild puts the file's text in the bundle. */
declare module "*.html" {
  const text: string;
  export default text;
}
