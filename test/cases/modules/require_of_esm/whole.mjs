const value = "whole"; export { value as "module.exports" };
