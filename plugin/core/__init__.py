"""What every effect is made of: its declaration, parameters, features and build context."""
