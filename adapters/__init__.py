"""The bundled adapters: the only code that knows a framework."""
