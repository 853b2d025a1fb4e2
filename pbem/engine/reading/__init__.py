"""Reading what people write: from a mail's lines to orders."""
