"""The API's calls and fields, read from its OpenAPI schema."""

from drf_spectacular.generators import SchemaGenerator

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")
TRAITS = ("type", "enum", "nullable", *LOWER_BOUNDS, *UPPER_BOUNDS)


def api_fields():
    """A description of each call, and of each field that it `takes` or `gives`."""
    schema = SchemaGenerator().get_schema(public=True)
    shapes = schema["components"]["schemas"]
    found = {}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            call = f"{method.upper()} {path}"
            found[call] = {}
            for parameter in operation.get("parameters", []):
                name, required = f"{call} takes ?{parameter['name']}", parameter.get("required")
                found |= _fields(name, parameter["schema"], shapes, required)
            for content in operation.get("requestBody", {}).get("content", {}).values():
                found |= _fields(f"{call} takes body", content["schema"], shapes)
            for status, response in operation["responses"].items():
                found[f"{call} gives {status}"] = {}
                for content in response.get("content", {}).values():
                    # Every call's refusals have one shape, which is recorded once.
                    name = f"{call} gives {status}" if status < "400" else "A refusal gives"
                    found |= _fields(name, content["schema"], shapes)
    return found


def broken_fields(old, new):
    """What a client of the old API would miss, or be refused for, in the new one."""
    faults = [f"{name} is gone" for name in old if name not in new]
    for name, now in new.items():
        if name in old:
            broken = _takes_less if " takes " in name else _gives_less
            faults += [f"{name}: {fault}" for fault in broken(old[name], now)]
        elif " takes " in name and now.get("required") and _parent(name) in old:
            faults.append(f"{name} is newly required")
    return faults


def _takes_less(old, new):
    yield from _changed_kind(old, new)
    if new.get("required") and not old.get("required"):
        yield "it is newly required"
    if old.get("nullable") and not new.get("nullable"):
        yield "it no longer takes null"
    for bound in LOWER_BOUNDS + UPPER_BOUNDS:
        stricter = max if bound in LOWER_BOUNDS else min
        if bound in new and (bound not in old or stricter(old[bound], new[bound]) != old[bound]):
            yield f"its {bound} is stricter"


def _gives_less(old, new):
    yield from _changed_kind(old, new)
    if old.get("required") and not new.get("required"):
        yield "it may now be missing"
    if new.get("nullable") and not old.get("nullable"):
        yield "it may now be null"


def _changed_kind(old, new):
    if old.get("type") != new.get("type"):
        yield f"it was {old.get('type')} and is {new.get('type')}"
    if "enum" in new and (lost := [one for one in old.get("enum", []) if one not in new["enum"]]):
        yield f"it has lost {lost}"


def _parent(name):
    return name.partition(" takes ?")[0] if " takes ?" in name else name.rpartition(".")[0]


def _fields(name, schema, shapes, required=False, within=()):
    schema, references = _resolve(schema, shapes)
    traits = {trait: schema[trait] for trait in TRAITS if trait in schema}
    found = {name: traits | ({"required": True} if required else {})}
    if set(references) & set(within):  # A shape may hold its own kind.
        return found
    within = (*within, *references)
    for field, inner in schema.get("properties", {}).items():
        needed = field in schema.get("required", [])
        found |= _fields(f"{name}.{field}", inner, shapes, needed, within)
    if "items" in schema:
        found |= _fields(f"{name}[]", schema["items"], shapes, within=within)
    return found


def _resolve(schema, shapes):
    """The schema with what it refers to written out, and the names that it refers to."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return shapes[name], [name]
    # A choice that may be null is written as one of the choices or null, in that order.
    if parts := schema.get("allOf") or schema.get("oneOf"):
        inner, references = _resolve(parts[0], shapes)
        return inner | schema, references
    return schema, []
