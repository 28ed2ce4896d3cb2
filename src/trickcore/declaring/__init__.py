"""What the parts of the rules are made from: frozen values with typed fields, which records can hold."""
