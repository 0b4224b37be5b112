// Lists the API's calls with Swagger UI, which can also send them.

const list = /** @type {HTMLElement} */ (document.getElementById("swagger-ui"));
const { SwaggerUIBundle } = /** @type {any} */ (window);

/** @param {{React: any}} system */
function adapted({ React }) {
  return {
    components: {
      // The page has the schema's title and opening already.
      InfoContainer: () => null,
      // It would be a link inside a button, which screen readers cannot use.
      DeepLink: (/** @type {{text: string}} */ { text }) => text,
    },
    wrapComponents: {
      // Its caption is not tied to it.
      ExamplesSelect: (/** @type {unknown} */ Select) => (/** @type {object} */ props) =>
        React.createElement("label", null, React.createElement(Select, props)),
    },
  };
}

SwaggerUIBundle({
  domNode: list,
  url: list.dataset.schema,
  deepLinking: true,
  // Each call shows its own shapes.
  defaultModelsExpandDepth: -1,
  // Its colours are inline, and follow neither theme.
  syntaxHighlight: false,
  plugins: [adapted],
  /** @param {{headers: Record<string, string | undefined>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = list.dataset.csrf;
    return request;
  },
});
