@rem Gives cmd.exe the "exec" that npm start needs on other systems, where signals must reach Node.
@%*
